"""What clients send and are told about moving and merging memberships."""

from msgspec import Struct

from saratoga._clubs.wire import ClubMember


class MemberRecord(ClubMember):
    """What a membership has to its name."""

    dailies: int
    tournaments: int
    last_played_at: int | None


class MergePreview(Struct):
    member: MemberRecord
    into: MemberRecord | None  # None for a player who is not a member yet.
    name: str | None  # The name that the one membership will show. None if it is generated.


class MoveOffer(MergePreview):
    club_name: str


class MergeWish(Struct):
    into: str


class MovedAway(Struct):
    moved_at: int | None

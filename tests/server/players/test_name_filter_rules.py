"""Which names the filter refuses, and which it must not."""

import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saratoga._platform.errors import BadMessage, OperatorError
from saratoga._platform.settings import Settings
from saratoga._players.names.filter import NameFilter
from saratoga._players.names.generated import CREATURES, MOODS, generated_name
from tests.server.players.disguises import DISGUISES
from tests.support.properties import seeded

RUDE, LINK, POSING = "not allowed here", "web address", "site or its staff"
USUAL = NameFilter(Settings("", public_url="https://play.cardroom.co.uk"))


def refusal(name, names=USUAL, *, event=False):
    try:
        names.of_event(name, 60) if event else names.of_player(name)
    except BadMessage as error:
        return str(error)
    return ""


def listed(text):
    return [name.strip() for name in text.replace("\n", "|").split("|") if name.strip()]


def test_real_names_pass():
    names = """Scunthorpe | Dickinson | Hancock | Cockburn | Penistone | Dick Van Dyke | Fanny
        Anass | Shital | Yamashita | Phuc | Dikshit | Nigel | Niger | J.R.R. Tolkien | St. Mary's
        Phúc Nguyễn | Bich Ngoc | Siriporn | Pornthip | Kshitij | Nazlı | Nazim | Anaïs | Anita
        Pippa Lund | Regina Pinto | Salman Butt | Philip K. Dick | Cummings | Titus | Tiit | Assad
        Chris Hitchens | Marc Unterberg | Shi Tao | Ana L. | Ana123 | Lana L | Sussex | Montenegro
        Lightwater | Clitheroe | Arsenal | Therapist | Shiitake | Peacock | Cl4ss1c | Room 455
        H A N C O C K | 𝓗𝓪𝓷𝓬𝓸𝓬𝓴 | K*A*T*E | Рита | Семён | Νίκος | 大輔 | 김민준 | محمد
        שרה | अक्षिता | Ставрогин | Brake (Unterweser) | Sue of Saratoga Springs
        Padmini | Badminton Bob | Stafford | Mood | Modesty | Cardroom Carl | Pacer | 🦊🃏
        Ashit Patel | Anna Kuntz | Coon Rapids | Tit for Tat
        Dr.No | Anna.Li | mr.green | john.doe | T.V. Smith | Dot Cotton | Mr. Net"""
    assert {name: why for name in listed(names) if (why := refusal(name))} == {}


def test_every_generated_name_passes():
    names = map(" ".join, product(MOODS, CREATURES))
    assert [name for name in names if refusal(name)] == []


def test_a_class_seldom_shares_a_generated_name():
    classes = [{generated_name(f"{n} {pupil}") for pupil in range(30)} for n in range(1000)]
    assert sum(len(names) < 30 for names in classes) < 50


@pytest.mark.parametrize("way", DISGUISES)
def test_a_disguise_hides_nothing(way):
    words = """fuck shit cunt bitch nigger faggot ass asshole cock dick penis whore slut twat wanker
        fag kike chink spic retard tits porn nazi rape"""
    rng = random.Random(way)
    names = [DISGUISES[way](word, rng) for word in words.split() for _ in range(5)]
    assert [name for name in names if RUDE not in refusal(name)] == []


@pytest.mark.parametrize(
    ("cause", "names"),
    [
        (
            RUDE,
            """f**k | sh*t | fvck | nlgger | purplefuckwit | shitlord | jackshit | suckmydick | Dick
            Big Dick | Dick Head | D1ck Smith | The Rapist | TheRapist | pornstar | PurpleCock
            m o t h e r f u c k e r | Adolf H1tler | KKK | @$$ | 🖕 | ꜰᴜᴄᴋ | ηιggεr | ВІТСН | ƒµ¢k
            niqqer | N1QQA | a shit | Ashit Kunt
            kurwa | k u r w a | Scheiße | scheisse | hijo de puta | хуй | xyй | 傻逼 | 씨발""",
        ),
        (
            LINK,
            """http://x | www.foo | foo.com | Foo.Com | foo dot com | foo (dot) net | foo[.]org
            foo . com | foo. com | discord.gg/abc | t.me/abc | bit.ly/x | casino.bet | ехаmple.соm
            ｅｘａｍｐｌｅ．ｃｏｍ | foo。com | пример.рф | 10.0.0.1
            ada@mail.de | /c/x?invite=y""",
        ),
        (
            POSING,
            """Saratoga | SaratogaSam | Ѕаratoga | S a r a t o g a | admin | Adm1n | admin123
            SiteAdmin | [MOD] Bob | Moderator Mo | Official | St4ff | Deleted player
            de1eted_player | Cardroom | Card Room Team | PlayCardroom""",
        ),
    ],
)
def test_a_refusal_names_its_cause(cause, names):
    assert [name for name in listed(names) if cause not in refusal(name)] == []


def test_an_event_may_mention_the_site_or_staff_but_not_pose_as_them():
    fine = """Saratoga Springs Bridge Club | Staff Room Cup | Staff Cup | St. Mary's | Admin Club
        Year 9 on Saratoga | Official Smith Family Cup | Ada’s daily cup | Solitaire Club"""
    posing = """Saratoga | Saratoga Cup 2031 | The Saratoga Team | Daily cup | Official Tournament
        Official Saratoga World Series | Saratoga’s Staff Party | Admin | Cardroom Open"""
    assert [name for name in listed(fine) if refusal(name, event=True)] == []
    assert [name for name in listed(posing) if POSING not in refusal(name, event=True)] == []
    assert RUDE in refusal("The Sh1t Cup", event=True)
    assert LINK in refusal("Win at casino.bet", event=True)


def test_a_moderator_may_name_the_staff_and_nothing_rude():
    assert USUAL.by_moderator("  Saratoga  Staff ") == "Saratoga Staff"
    with pytest.raises(BadMessage, match=RUDE):
        USUAL.by_moderator("Sh1t")


@seeded(300)
@given(st.text(min_size=1, max_size=32) | st.text("as$1*. \u0301\u200bⅷ⒈ß", max_size=32))
def test_any_text_passes_or_is_refused_in_the_filters_own_words(typed):
    why = refusal(typed)
    assert not why or any(cause in why for cause in (RUDE, LINK, POSING, "character"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_operator_adds_and_allows_words(tmp_path, encoding):
    refused, allowed = tmp_path / "refuse.txt", tmp_path / "allow.txt"
    text = '# Heard in Year 9\r\n\r\n Skibidi \r\n"zorp",Mr Grüber;67\r\nrizz # Not Ada\r\nDick'
    refused.write_text(text, encoding)
    allowed.write_text("Kike\rSTAFF\rstmarys.school\rSkibidi Jones", encoding)
    names = NameFilter(Settings("", refuse_words=refused, allow_words=allowed))
    rude = "xxSK1B1D1xx | z o r p | mr. gruber | Big 67 | R1zz | Dick Smith | k1ke | Kike Sh1t"
    fine = "Ada | Year 9 | Rizzo | Zorpa | Kike García | Staff | stmarys.school | Skibidi Jones"
    assert [name for name in listed(rude) if RUDE not in refusal(name, names)] == []
    assert [name for name in listed(fine) if refusal(name, names)] == []


def test_a_list_that_cannot_be_read_is_an_error_that_names_it(tmp_path):
    (tmp_path / "old.txt").write_text("Grüber", "cp1252")
    for name, cause in [("none.txt", "No such file"), ("", "directory"), ("old.txt", "UTF-8")]:
        with pytest.raises(OperatorError, match=f"{tmp_path / name}.*{cause}"):
            NameFilter(Settings("", refuse_words=tmp_path / name, no_limits=True))

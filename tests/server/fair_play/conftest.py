from tests.server.fair_play.playing import judge

__all__ = ["judge"]

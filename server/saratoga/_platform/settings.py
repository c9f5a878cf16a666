"""Everything that an operator can set. `_cli/options.py` gives each its flag and variable."""

from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    redis_url: str
    redis_insecure_tls: bool = False
    redis_may_lose_data: bool = False
    ephemeral_disk: bool = False
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 1
    countdown: float = 3
    spectator_delay: float = 60
    no_limits: bool = False
    retention_days: int = 30
    pool_size: int = 16
    heartbeat: float = 20
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    public_url: str | None = None
    contact: str | None = None
    metrics_token: str | None = None
    log_format: str = "auto"
    daily_cup: str = "19:00"
    arena: tuple[str, ...] | None = None  # None for the usual games, and empty for no arena.
    arena_round: float = 300
    refuse_words: Path | None = None
    allow_words: Path | None = None
    pages_dir: Path | None = None

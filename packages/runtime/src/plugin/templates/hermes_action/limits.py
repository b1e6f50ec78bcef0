"""What `host apply` has left for a managed profile, and the questions that are asked before a model is called."""

import json
import os
from pathlib import Path

from .link import Link, Settings
from .seams import Json

_kept: list[Link] = []


def home() -> Path:
    """Asked each time, since one gateway may serve several profiles."""
    from hermes_constants import get_hermes_home

    return Path(get_hermes_home())


def _is_named(profile: Path) -> bool:
    return profile.parent.name == "profiles"


def path() -> Path:
    profile = home()
    return (profile.parent.parent if _is_named(profile) else profile) / ".hermes-action" / "limits.json"


def has_budget() -> bool:
    try:
        return "budget" in json.loads(path().read_bytes())
    except FileNotFoundError:
        return False


def settings() -> Settings:
    env = {**os.environ, **json.loads(path().read_bytes())["env"]}
    return Settings(mode="", job="", toolsets=None, rounds=False, env=env)


def keep(link: Link) -> Link:
    """For a Hermes that does one job and ends."""
    _kept.append(link)
    return link


def ask(op: str, **fields: object) -> Json:
    """The process is not usually kept: a gateway lives for weeks, and asks now and then."""
    link = _kept[0] if _kept else Link(settings())
    try:
        return link.ask(op, profile=home().name if _is_named(home()) else "default", **fields)
    finally:
        if not _kept:
            link.close()

"""hermes-action's plugin for Hermes Agent. It carries calls and results; hermes-action decides."""

import logging
import os

from . import commands, limits, own_runs, reloads, sessions, shared_runs
from .link import Link, read_settings
from .seams import PluginContext


def _register_limits(ctx: PluginContext) -> None:
    from . import budget, meter, schedules

    for part in (budget, meter, schedules):
        try:
            part.register(ctx)
        except Exception:
            # Hermes would drop the whole plugin, and with it the gates' receipts.
            logging.getLogger(__name__).exception("hermes-action could not attach %s to this Hermes", part.__name__)


def _attach(ctx: PluginContext, link: Link | None = None) -> None:
    settings = read_settings()
    reloads.keep_hooks()
    if settings is None:
        sessions.register(ctx)
        shared_runs.register(ctx)
    elif settings.mode in ("guard", "watch"):
        own_runs.register(ctx, settings, link)


def _register(ctx: PluginContext) -> None:
    settings = read_settings()
    commands.register(ctx, settings, lambda link: _attach(ctx, link))
    _attach(ctx)
    if limits.path().exists() and not (settings and settings.mode in ("commit", "inspect")):
        _register_limits(ctx)


def register(ctx: PluginContext) -> None:
    """
    Hermes calls this at each reload, and for each profile of a gateway, from 0.20 on a new copy of these modules. The
    first copy serves them all, so that nothing is forgotten and the wrapped functions have one owner.
    """
    vars(os).setdefault("hermes_action_register", _register)(ctx)

"""hermes-action's plugin for Hermes Agent. It carries calls and results; hermes-action decides."""

import logging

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


def register(ctx: PluginContext) -> None:
    settings = read_settings()
    commands.register(ctx, settings, lambda link: _attach(ctx, link))
    _attach(ctx)
    if limits.path().exists() and not (settings and settings.mode in ("commit", "inspect")):
        _register_limits(ctx)

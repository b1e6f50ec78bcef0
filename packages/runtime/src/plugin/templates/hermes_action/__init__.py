"""hermes-action's plugin for Hermes Agent. It carries calls and results; hermes-action decides."""

from . import commands, own_runs, sessions
from .link import read_settings
from .seams import PluginContext


def register(ctx: PluginContext) -> None:
    settings = read_settings()
    commands.register(ctx, settings)
    if settings is None:
        sessions.register(ctx)
    elif settings.mode in ("guard", "watch"):
        own_runs.register(ctx, settings)

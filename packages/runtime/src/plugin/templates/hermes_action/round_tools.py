"""The two tools with which a rehearsal asks for more."""

import json

from .catalog import TOOLSET
from .link import Link
from .seams import Json, PluginContext

CONTINUE: Json = {
    "name": "continue_after_approval",
    "description": (
        "Call this when you need the results of the recorded actions to go on, such as the id of a draft that you "
        "then want to send. Then end your turn. Once the actions are approved and made, you get their results."
    ),
    "parameters": {"type": "object", "properties": {}},
}
TASK: Json = {
    "name": "request_task",
    "description": (
        "Ask for approval of open-ended work whose calls cannot be listed beforehand: a shell session, coding, or a "
        "browser. Then end your turn. Do not use it for calls that you can make now, such as sending a message."
    ),
    "parameters": {
        "type": "object",
        "properties": {
            "description": {"type": "string", "description": "What you will do, for the person who approves it."},
            "toolsets": {
                "type": "array",
                "items": {"type": "string"},
                "description": "The toolsets that it needs, such as terminal, file, code_execution or browser.",
            },
        },
        "required": ["description", "toolsets"],
    },
}
NAMES = {CONTINUE["name"], TASK["name"]}


def register(ctx: PluginContext, link: Link) -> None:
    def tell(answer: Json) -> str:
        return json.dumps({"result": answer["text"]}, ensure_ascii=False)

    def go_on(_args: Json, **_: object) -> str:
        return tell(link.ask("continue"))

    def request_task(args: Json, **_: object) -> str:
        return tell(link.ask("task", description=args.get("description", ""), toolsets=args.get("toolsets", [])))

    ctx.register_tool(CONTINUE["name"], toolset=TOOLSET, schema=CONTINUE, handler=go_on)
    ctx.register_tool(TASK["name"], toolset=TOOLSET, schema=TASK, handler=request_task)

name: hermes-action
version: "1"
description: Carries tool calls to hermes-action, and makes the ones that were approved.

"""How `JsonValue` finds, ranks and repairs the JSON in a reply."""

"""Steps, pipelines and traces. Nothing here knows of LLMs."""

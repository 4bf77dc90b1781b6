"""The steps that read prose, on one shared notion of where a reply gives its answer."""

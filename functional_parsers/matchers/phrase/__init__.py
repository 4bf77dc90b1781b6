"""How `PhraseMatch` reads and compares short answers."""

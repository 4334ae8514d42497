"""The open document: named edits, undo and autosave."""

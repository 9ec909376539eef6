"""The built-in word lists, installed as `formist.dictionaries`."""

"""House rules as a director meets them: names, examples, readings and files. Pure, with no Django."""

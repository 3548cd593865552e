"""Pure folds of events into the world. They run no rule and roll no dice."""

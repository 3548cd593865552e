"""From the text of an order sheet to its orders."""

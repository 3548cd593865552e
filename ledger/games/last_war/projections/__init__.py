"""What keeps Last War's state. Each module has one `projection`."""

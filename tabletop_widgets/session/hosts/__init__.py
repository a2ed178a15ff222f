"""What a page exchanges with its host, a notebook's widget or a server, beside its frames."""

"""One table for several devices. The network is in `server/`."""

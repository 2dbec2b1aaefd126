"""Every module here is part of the application: see `create_app`."""

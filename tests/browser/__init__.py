"""A package, so that Playwright's event loop is closed again before other tests run."""

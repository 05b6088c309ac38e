"""What the site's search can find. `web/src/search` indexes it and shows the results."""

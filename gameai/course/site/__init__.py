"""The course as static HTML, which needs no server, network or kernel."""

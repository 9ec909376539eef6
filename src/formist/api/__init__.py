"""The library's operations. The command and the web server use only what is offered here."""

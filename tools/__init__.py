"""Build scripts and the local Sphinx extensions that _config.yml names."""

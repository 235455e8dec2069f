"""Applications as the developer portal leaves them."""

COMMANDS_ONLY = {"scopes": ["applications.commands"], "permissions": "0"}


NEW_APPLICATION = {
    "flags": 0,
    "install_params": COMMANDS_ONLY,
    "integration_types_config": {"0": {"oauth2_install_params": COMMANDS_ONLY}},
}


ENDPOINT = {"interactions_endpoint_url": "https://example.com/interactions"}

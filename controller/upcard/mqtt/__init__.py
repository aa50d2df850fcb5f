"""A table on an MQTT broker. It only watches the game, and is loaded only for `[mqtt]`."""

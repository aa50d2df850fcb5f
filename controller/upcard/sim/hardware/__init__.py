"""Mock hardware: pins, an I2C bus, a multiplexer and displays that decode the drivers' bytes."""

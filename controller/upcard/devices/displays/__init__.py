"""Gets frames onto the OLEDs."""

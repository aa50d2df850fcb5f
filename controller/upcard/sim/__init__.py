"""The program on mock hardware: scripts, virtual time and the simulator's page."""

"""Table writers, reports and drawings."""

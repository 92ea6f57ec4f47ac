"""Reading what users save, and writing files safely."""

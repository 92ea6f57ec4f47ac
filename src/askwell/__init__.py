"""Find the question worth asking."""

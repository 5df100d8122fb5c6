"""The parts of the League rules page. A change is put in force as soon as it is made, if the data allow it."""

# This module takes no input.

"""Letting friends anywhere in, through a tunnel that the host asks for."""

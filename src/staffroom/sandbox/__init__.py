"""Stage 2: run untrusted code.

Trusted side: `launcher` starts children and `supervisor` talks to one and holds it to its limits.
Untrusted side: `parent` is the warm process that forks, `child` serves requests under `confine`.
The untrusted side imports nothing that knows of masters.
"""

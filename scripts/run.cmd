@rem Run `napkin`, installing what it needs first. A double click works too.
@"%~dp0launch.cmd" run %*

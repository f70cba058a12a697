"""`staffroom pull` and `push`: the steps of `lms/`, fed from a site's web API instead of files."""

resource "local_file" "access" {
  filename = "out/access.log"
  content  = "GET /index.html\n"
}

resource "local_file" "errors" {
  filename = "out/errors.log"
  content  = "No errors\n"
}

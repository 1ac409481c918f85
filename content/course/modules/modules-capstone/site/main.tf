resource "random_id" "host" {
  prefix      = "${var.name}-"
  byte_length = 4
}

resource "local_file" "page" {
  filename = "out/${var.name}/index.html"
  content  = "<h1>${random_id.host.hex}</h1>\n"
}

resource "local_file" "robots" {
  filename = "out/${var.name}/robots.txt"
  content  = "User-agent: *\n${var.public ? "Allow" : "Disallow"}: /\n"
}

resource "random_id" "site" {
  byte_length = 4
}

# Servers are never patched: each release gets a new one.
resource "local_file" "server" {
  filename = "out/web-${var.release}"
  content  = "site = ${random_id.site.hex}\nrelease = ${var.release}\n"
}

resource "terraform_data" "balancer" {
  input = {
    target = basename(local_file.server.filename)
  }
}

resource "local_file" "status_page" {
  filename = "out/status.txt"
  content  = "Site ${random_id.site.hex}: all systems go.\n"
}

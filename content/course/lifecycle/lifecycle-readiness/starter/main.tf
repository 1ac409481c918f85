resource "random_id" "site" {
  byte_length = 4
}

# The file is the server's health page: JSON, with a release and a status.
resource "local_file" "server" {
  filename = "out/web-${var.release}"
  source   = "images/${var.release}.json"

  lifecycle {
    create_before_destroy = true
  }
}

# Customers come in through the load balancer.
resource "terraform_data" "balancer" {
  input = {
    site   = random_id.site.hex
    target = basename(local_file.server.filename)
  }
}

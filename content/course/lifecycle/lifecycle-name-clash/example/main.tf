resource "local_file" "firewall" {
  filename = "out/firewall"
  content  = "allow port ${var.port}"

  lifecycle {
    create_before_destroy = true
  }
}

resource "random_id" "site" {
  byte_length = 4
}

resource "local_file" "server" {
  filename = "out/server.txt"
  content  = "site = ${random_id.site.hex}\nrelease = ${var.release}\n"

  # Added after the last outage.
  lifecycle {
    create_before_destroy = true
  }
}

output "server" {
  description = "Where to send traffic."
  value       = local_file.server.filename
}

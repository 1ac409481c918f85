resource "terraform_data" "gateway" {
  input = {
    tls     = var.tls
    blocked = var.blocked
  }

  lifecycle {
    ignore_changes = all
  }
}

resource "local_file" "archive" {
  for_each = toset(var.years)
  filename = "out/invoices-${each.key}"
  content  = "invoices of ${each.key}"

  lifecycle {
    prevent_destroy = true
  }
}

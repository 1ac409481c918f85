resource "local_file" "certificate" {
  filename = "out/cert-${var.year}"
  content  = "valid in ${var.year}"
}

resource "terraform_data" "listener" {
  input = basename(local_file.certificate.filename)
}

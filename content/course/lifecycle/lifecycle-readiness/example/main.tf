resource "local_file" "index" {
  filename = "out/index-${var.day}"
  source   = "exports/${var.day}.json"
  lifecycle { create_before_destroy = true }
}

resource "terraform_data" "alias" {
  input = local_file.index.filename
}

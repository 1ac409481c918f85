terraform {
  required_version = ">= 1.7"
}

resource "local_sensitive_file" "certificate" {
  filename = "out/shop.pem"
  content  = "Certificate for shop.example\n"
}

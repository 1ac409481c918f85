resource "local_sensitive_file" "certificate" {
  filename = "out/shop.pem"
  content  = "Certificate for shop.example\n"
}

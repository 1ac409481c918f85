resource "local_file" "dns_record" {
  filename = "out/${var.domain}.dns"
  content  = "${var.domain} CNAME ${random_id.service.hex}\n"
}

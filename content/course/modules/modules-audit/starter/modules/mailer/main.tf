resource "random_id" "signing_key" {
  byte_length = 8
}

resource "local_file" "identity" {
  filename = "out/mailer.txt"
  content  = "${var.sender} signs with ${random_id.signing_key.hex}\n"
}

resource "random_uuid" "firewall" {}

resource "terraform_data" "rule" {
  for_each = toset(["https", "ssh"])
  input = {
    firewall = random_uuid.firewall.id
    allow    = each.key
  }
}

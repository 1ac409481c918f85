module "dns" {
  source = "./modules/zone"
  domain = "example.test"
}

module "mail" {
  source  = "./modules/mail"
  zone_id = module.dns.id
}

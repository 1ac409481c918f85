module "mail" {
  source = "./modules/mail"
  domain = "example.test"
}

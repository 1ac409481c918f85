moved {
  from = random_pet.vm1
  to   = random_pet.web
}

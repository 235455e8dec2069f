services:
  guessbot:
    build: .
    restart: unless-stopped # The bot spaces its own logins, so a crash loop cannot cost its token.
    stop_grace_period: 40s # Time to finish the replies in flight.
    env_file:
      - path: .env
        format: raw # As typed, so that the bot's own rules apply, and only once.
    volumes:
      - guessbot:/data
      - ./certificates:/data/certificates:ro # For SSL_CERT_FILE=certificates/school-root.pem
    logging:
      driver: local # It rotates its files, which the default does not.

volumes:
  guessbot:
    name: guessbot # The same as in `docker run -v guessbot:/data`, so the games carry over.
